package com.example.core;

import org.apache.commons.lang3.StringUtils;

public final class Text {
    private Text() {}

    public static String title(String word) {
        return StringUtils.capitalize(word);
    }
}
