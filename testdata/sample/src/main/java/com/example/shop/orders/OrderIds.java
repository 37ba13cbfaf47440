package com.example.shop.orders;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.concurrent.atomic.AtomicLong;

final class OrderIds {
    private static final AtomicLong LAST = new AtomicLong();
    private static final String NODE = nodeName();

    private OrderIds() {}

    static String next() {
        return NODE + "-" + LAST.incrementAndGet();
    }

    private static String nodeName() {
        try {
            return InetAddress.getLocalHost().getHostName();
        } catch (UnknownHostException e) {
            return "local";
        }
    }
}
