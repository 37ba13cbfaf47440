package com.example.formats;

import java.util.HashMap;
import java.util.Map;
import java.util.ServiceLoader;

/** The formats that applications contribute as services. */
public final class Formats {
    private static final Map<String, Format> BY_NAME = new HashMap<>();

    static {
        for (Format format : ServiceLoader.load(Format.class)) {
            BY_NAME.put(format.name(), format);
        }
    }

    private Formats() {}

    public static Format named(String name) {
        return BY_NAME.get(name);
    }

    public static String listSeparator() {
        return System.getProperty("formats.separator", ",");
    }
}
