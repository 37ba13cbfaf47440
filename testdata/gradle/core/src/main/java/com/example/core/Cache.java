package com.example.core;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

public final class Cache {
    private static final Map<String, Object> ENTRIES = new ConcurrentHashMap<>();

    static {
        new Thread(ENTRIES::clear, "cache-sweeper").start();
    }

    private Cache() {}

    public static void put(String key, Object value) {
        ENTRIES.put(key, value);
    }
}
