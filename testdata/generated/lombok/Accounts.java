package shop;

import java.util.List;
import java.util.Map;
import lombok.Builder;
import lombok.Getter;
import lombok.NonNull;
import lombok.RequiredArgsConstructor;
import lombok.Singular;
import lombok.SneakyThrows;
import lombok.Synchronized;
import lombok.Value;
import lombok.experimental.SuperBuilder;
import lombok.experimental.UtilityClass;
import lombok.extern.java.Log;

public class Accounts {
    @Value
    @Builder(toBuilder = true)
    public static class Limits {
        public static final Limits DEFAULT = builder().name("default").tag("a").tag("b").quota("disk", 1).build();
        public static final Limits STRICT = DEFAULT.toBuilder().retries(0).build();

        @NonNull String name;
        @Builder.Default int retries = 3;
        @Singular List<String> tags;
        @Singular("quota") Map<String, Integer> quotas;
    }

    @Getter
    @RequiredArgsConstructor
    public enum Plan {
        FREE(Limits.STRICT),
        PAID(Limits.DEFAULT);

        @NonNull private final Limits limits;
    }

    @SuperBuilder
    public static class Party {
        String name;
    }

    @SuperBuilder
    public static class Person extends Party {
        public static final Person NOBODY = builder().name("nobody").build();
    }

    @Log
    @UtilityClass
    public static class Digests {
        @Getter(lazy = true)
        private final String banner = readBanner();

        public final Object SHA = digest("SHA-256");

        @SneakyThrows
        @Synchronized
        public Object digest(String name) {
            log.fine(name);
            return java.security.MessageDigest.getInstance(name);
        }

        @SneakyThrows
        private String readBanner() {
            return java.nio.file.Files.readString(java.nio.file.Path.of("banner.txt"));
        }
    }
}
