package com.example.web;

import com.example.core.Text;
import jakarta.servlet.DispatcherType;

/** Its initializer needs another module, a provided dependency, and one that it has only at run time. */
public final class Pages {
    public static final String HOME = Text.title("home");
    public static final DispatcherType DISPATCH = DispatcherType.REQUEST;

    private Pages() {}
}
