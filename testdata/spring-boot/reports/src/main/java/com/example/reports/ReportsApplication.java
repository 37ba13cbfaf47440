package com.example.reports;

import com.example.formats.Format;
import com.example.formats.Formats;
import java.util.List;
import org.springframework.boot.CommandLineRunner;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;

@SpringBootApplication
public class ReportsApplication implements CommandLineRunner {
    public static void main(String[] args) {
        SpringApplication.run(ReportsApplication.class, args);
    }

    @Override
    public void run(String... args) {
        Format format = args.length > 0 ? Formats.named(args[0]) : new CsvFormat();
        System.out.println(format.render(List.of("region", "orders")));
    }
}
