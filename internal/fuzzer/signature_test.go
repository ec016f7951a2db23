package fuzzer

import (
	"strings"
	"testing"

	"github.com/umpire/umpire/conformance"
)

// In each report, MESSAGE stands for the part that varies with the input.
var crashReports = []struct{ name, detail, stderr, what, place string }{
	{"signal", "signal SIGSEGV", "reading MESSAGE\n", "signal SIGSEGV", ""},
	{"unknown runtime", "Failure: MESSAGE", "", "Failure", ""},
	{"Java", "", `java.io.IOException: logged
	at P.log(P.java:2)
Exception in thread "main" java.lang.NumberFormatException: For input string: "MESSAGE"
	at java.base/java.lang.Integer.parseInt(Integer.java:668)
	at P.f(P.java:7)
	at P.main(P.java:11)
`, "java.lang.NumberFormatException", "P.java:7"},
	{"Java out of stack", "", `Exception in thread "main" java.lang.StackOverflowError
	at P.f(P.java:7)
`, "java.lang.StackOverflowError", ""},
	{"Python", "", `Traceback (most recent call last):
  File "/home/a/p.py", line 4, in f
    int(word)
ValueError: MESSAGE

During handling of the above exception, another exception occurred:

Traceback (most recent call last):
  File "/home/a/p.py", line 7, in <module>
    f()
  File "/home/a/p.py", line 6, in f
    json.loads(word)
  File "/usr/lib/python3.11/json/decoder.py", line 337, in decode
    obj, end = self.raw_decode(s, idx=_w(s, 0).end())
               ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
json.decoder.JSONDecodeError: MESSAGE
`, "json.decoder.JSONDecodeError", "p.py:6"},
	{"Go", "", `panic: runtime error: index out of range [MESSAGE] with length 3

goroutine 1 [running]:
strings.Repeat(...)
	/usr/local/go/src/strings/strings.go:624
main.parse(...)
	/home/a/main.go:12 +0x1d
main.main()
	/home/a/main.go:5 +0x1d
`, "panic: runtime error: index out of range", "main.go:12"},
	{"Rust", "", "\nthread 'main' (11181) panicked at src/p.rs:9:82:\nMESSAGE\n", "panic", "p.rs:9"},
	{"assert", "signal SIGABRT", "p: p.c:3: main: Assertion `c>1' failed.\n", "Assertion", "p.c:3"},
	{
		"C++", "signal SIGABRT", "terminate called after throwing an instance of 'std::out_of_range'\n" +
			"  what():  MESSAGE\n", "std::out_of_range", "",
	},
	{"sanitizer", "", `==11188==ERROR: AddressSanitizer: heap-buffer-overflow on address MESSAGE
    #0 0x7fbd72645249 in strcpy ../../src/libsanitizer/asan/asan_interceptors.cpp:425
    #1 0x557416f7423a in main /home/a/p.c:4
`, "AddressSanitizer: heap-buffer-overflow", "p.c:4"},
	{"undefined behaviour", "", "p.c:9:5: runtime error: index -4 out of bounds for type 'int [MESSAGE]'\n",
		"runtime error: index out of bounds", "p.c:9"},
	{"a crash after undefined behaviour", "", `p.c:2:5: runtime error: signed integer overflow: MESSAGE
==1==ERROR: AddressSanitizer: heap-use-after-free on address 0x60
    #0 0x4e in f /usr/src/app/p.c:6
`, "AddressSanitizer: heap-use-after-free", "p.c:6"},
	{"abort", "", `==1==ERROR: AddressSanitizer: ABRT on unknown address MESSAGE
    #0 0x7f in __pthread_kill_implementation nptl/pthread_kill.c:44
    #1 0x7f in __GI_abort stdlib/abort.c:79
    #2 0x4e in f /home/a/string/p.c:6:3
`, "AddressSanitizer: ABRT", "p.c:6"},
	{"C#", "", "Unhandled exception. System.FormatException: MESSAGE\r\n   at System.Int32.Parse(String s)\r\n" +
		"   at P.Main() in C:\\a\\P.cs:line 8\r\n",
		"System.FormatException", "P.cs:8"},
	{
		"Ruby", "", "p.rb:3:in 'Integer': MESSAGE (ArgumentError)\n\tfrom p.rb:9:in '<main>'\n",
		"ArgumentError", "p.rb:3",
	},
	{"JavaScript", "", `TypeError: MESSAGE
    at Buffer.from (node:buffer:322:9)
    at f (/home/a/p.js:2:25)
`, "TypeError", "p.js:2"},
}

func TestCrashSignaturesNameTypeAndPlaceButNoMessage(t *testing.T) {
	for _, c := range crashReports {
		for _, message := range []string{"17", "no player 'ANN': line 3"} {
			got := crashSignature(conformance.Outcome{
				Detail: strings.ReplaceAll(c.detail, "MESSAGE", message),
				Stderr: []byte(strings.ReplaceAll(c.stderr, "MESSAGE", message)),
			})
			if want := (Signature{Kind: conformance.Crash, What: c.what, Place: c.place}); got != want {
				t.Errorf("%s: got %+v, want %+v", c.name, got, want)
			}
		}
	}
}
