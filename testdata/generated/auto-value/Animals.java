package shop;

import com.google.auto.value.AutoOneOf;
import com.google.auto.value.AutoValue;
import com.google.auto.value.extension.memoized.Memoized;
import java.util.List;

public class Animals {
    /** The constant is an instance of the generated subclass, which only this class's own methods create. */
    @AutoValue
    public abstract static class Weight {
        public static final Weight ZERO = of(0, "kg");

        public abstract int amount();

        public abstract String unit();

        public static Weight of(int amount, String unit) {
            return new AutoValue_Animals_Weight(amount, unit);
        }

        @Memoized
        public String label() {
            return amount() + unit();
        }
    }

    @AutoValue
    public abstract static class Animal {
        public abstract String name();

        public abstract int legs();

        public abstract List<String> tricks();

        public static Builder builder() {
            return new AutoValue_Animals_Animal.Builder().legs(4).tricks(List.of());
        }

        @AutoValue.Builder
        public abstract static class Builder {
            public abstract Builder name(String name);

            public abstract Builder legs(int legs);

            public abstract Builder tricks(List<String> tricks);

            public abstract Animal build();
        }
    }

    @AutoOneOf(Sighting.Kind.class)
    public abstract static class Sighting {
        public enum Kind { ANIMAL, NOTHING }

        public abstract Kind kind();

        public abstract Animal animal();

        public abstract void nothing();

        public static Sighting none() {
            return AutoOneOf_Animals_Sighting.nothing();
        }
    }

    public static class Zoo {
        public static final Animal DOG = Animal.builder().name("dog").build();
        public static final String EMPTY = Weight.ZERO.label();
        public static final Sighting LAST = Sighting.none();
    }
}
