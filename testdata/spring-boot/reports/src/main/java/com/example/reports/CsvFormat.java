package com.example.reports;

import com.example.formats.Format;
import com.example.formats.Formats;
import java.util.List;

public final class CsvFormat implements Format {
    private static final String SEPARATOR = Formats.listSeparator();

    @Override
    public String name() {
        return "csv";
    }

    @Override
    public String render(List<String> row) {
        return String.join(SEPARATOR, row);
    }
}
