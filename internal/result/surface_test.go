package result_test

import (
	"reflect"
	"slices"
	"testing"

	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/test/testenv"
)

func TestFieldsAreThosePromised(t *testing.T) {
	testenv.Promised(t, "results", slices.Concat(
		testenv.Keys("result: ", "json", reflect.TypeFor[result.Result]()),
		testenv.Keys("class: ", "json", reflect.TypeFor[result.Class]()),
		testenv.Keys("sources: ", "json", reflect.TypeFor[result.Code]())))
}
