package umpire.junit;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.Request;
import org.junit.runner.Runner;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.manipulation.NoTestsRemainException;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;

/** Runs a class of JUnit 4 or 3. */
public final class Four extends RunListener {
    private final Report report;
    private final Map<Description, String> ids = new HashMap<>();
    private final Map<String, Integer> repeats = new HashMap<>();
    private boolean told;

    private Four(Report report) {
        this.report = report;
    }

    /** Takes what a Report does. */
    public static void main(String[] args) throws IOException {
        Report report = new Report(args);
        report.run(new Four(report)::run);
    }

    private void run(Class<?> tests) {
        Runner runner = Request.aClass(tests).getRunner();
        name(runner.getDescription());
        try {
            new Picked().apply(runner);
        } catch (NoTestsRemainException e) {
            return;
        }
        JUnitCore core = new JUnitCore();
        core.addListener(this);
        core.run(runner);
    }

    /** Numbers the parameters, since their text may be the program's. */
    private void name(Description test) {
        test.getChildren().forEach(this::name);
        String method = test.getMethodName();
        if (method == null || method.equals("initializationError")) {
            return;
        }
        String owner = Report.simple(test.getClassName());
        String id = ((owner + "$").startsWith(report.root + "$") ? owner : report.root + "$" + owner) + "#";
        id += method.replaceFirst("(?s)[^\\p{javaJavaIdentifierPart}].*", "");
        ids.put(test, id.endsWith("#" + method) ? id : id + "[" + (repeats.merge(id, 1, Integer::sum) - 1) + "]");
    }

    private String id(Description test) {
        return ids.getOrDefault(test, report.root);
    }

    private final class Picked extends Filter {
        @Override
        public boolean shouldRun(Description test) {
            return ids.containsKey(test)
                    ? report.isPicked(id(test))
                    : test.isTest() || test.getChildren().stream().anyMatch(this::shouldRun);
        }

        @Override
        public String describe() {
            return "picked";
        }
    }

    @Override
    public void testStarted(Description test) {
        told = false;
        report.tell("start", id(test), "");
    }

    @Override
    public void testFailure(Failure failure) {
        String id = id(failure.getDescription());
        String method = failure.getDescription().getMethodName();
        told = true;
        report.fail(id, id.endsWith("]") && !id.endsWith(method) ? method : "", failure.getException());
    }

    @Override
    public void testAssumptionFailure(Failure failure) {
        told = true;
        report.abort(id(failure.getDescription()), failure.getException());
    }

    @Override
    public void testFinished(Description test) {
        if (!told) {
            report.tell("passed", id(test), "");
        }
    }
}
