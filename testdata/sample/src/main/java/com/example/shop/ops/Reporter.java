package com.example.shop.ops;

import java.time.Duration;

final class Reporter {
    private final Thread thread;

    private Reporter(Duration period, Runnable report) {
        thread = new Thread(() -> repeat(period, report), "metrics-reporter");
        thread.setDaemon(true);
    }

    static Reporter everyMinute(Runnable report) {
        Reporter reporter = new Reporter(Duration.ofMinutes(1), report);
        reporter.thread.start();
        return reporter;
    }

    void stop() {
        thread.interrupt();
    }

    private static void repeat(Duration period, Runnable report) {
        try {
            while (true) {
                Thread.sleep(period.toMillis());
                report.run();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
