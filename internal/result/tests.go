package result

// FailedTest is the kind of a failure of unit tests. Its explanation lists them all, each with its message.
const FailedTest = "failed-test"
