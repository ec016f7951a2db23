package umpire.junit;

import java.io.IOException;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.EngineFilter;
import org.junit.platform.launcher.LauncherDiscoveryRequest;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs a class of JUnit 5. */
public final class Five implements TestExecutionListener {
    private final Report report;

    private Five(Report report) {
        this.report = report;
    }

    /** Takes what a Report does. */
    public static void main(String[] args) throws IOException {
        Report report = new Report(args);
        report.run(new Five(report)::run);
    }

    private void run(Class<?> tests) {
        PostDiscoveryFilter picked = test -> FilterResult.includedIf(report.isPicked(id(test.getUniqueId())));
        LauncherDiscoveryRequest request = LauncherDiscoveryRequestBuilder.request()
                .selectors(DiscoverySelectors.selectClass(tests))
                .filters(picked, EngineFilter.includeEngines("junit-jupiter"))
                .configurationParameter("junit.jupiter.execution.parallel.enabled", "false")
                .build();
        LauncherFactory.create().execute(request, this);
    }

    private String id(UniqueId unique) {
        StringBuilder id = new StringBuilder(report.root);
        for (UniqueId.Segment segment : unique.getSegments()) {
            String value = segment.getValue();
            if (value.startsWith("#")) {
                id.append('[').append(value.substring(1)).append(']');
            } else if (value.contains("(")) {
                id.append('#').append(value, 0, value.indexOf('('));
            } else if (segment.getType().startsWith("nested-class")) {
                id.append('$').append(value);
            }
        }
        return id.toString();
    }

    private String id(TestIdentifier test) {
        return id(UniqueId.parse(test.getUniqueId()));
    }

    @Override
    public void executionStarted(TestIdentifier test) {
        if (test.isTest()) {
            report.tell("start", id(test), "");
        }
    }

    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
        Throwable error = result.getThrowable().orElse(null);
        if (error == null) {
            if (test.isTest()) {
                report.tell("passed", id(test), "");
            }
        } else if (result.getStatus() == TestExecutionResult.Status.ABORTED) {
            report.abort(id(test), error);
        } else {
            String title = test.getDisplayName();
            boolean plain = !test.isTest() || id(test).endsWith("#" + title.replaceFirst("\\(.*", ""));
            report.fail(id(test), plain ? "" : title, error);
        }
    }
}
