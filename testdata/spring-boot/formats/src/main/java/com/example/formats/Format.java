package com.example.formats;

import java.util.List;

public interface Format {
    String name();

    String render(List<String> row);
}
