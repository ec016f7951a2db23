package result_test

import (
	"reflect"
	"testing"

	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/test/testenv"
)

func TestFieldsAreThosePromised(t *testing.T) {
	testenv.Promised(t, "results", append(
		testenv.Keys("result: ", "json", reflect.TypeFor[result.Result]()),
		testenv.Keys("class: ", "json", reflect.TypeFor[result.Class]())...))
}
