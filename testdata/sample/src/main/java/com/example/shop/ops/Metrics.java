package com.example.shop.ops;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

public final class Metrics {
    private static final Map<String, Long> COUNTS = new ConcurrentHashMap<>();
    private static final Reporter REPORTER = Reporter.everyMinute(() -> System.err.println(COUNTS));

    private Metrics() {}

    public static void count(String name) {
        COUNTS.merge(name, 1L, Long::sum);
    }

    public static void shutDown() {
        REPORTER.stop();
    }
}
