// The builder could make the subclass, but not with the settings that the parent's constant uses.
// expect: none
package cases;

public class BuilderFlagAvoidsSubclass {
    public static class Policy {
        public static final Policy DEFAULT = new Builder().name("default").build();
    }

    public static class RetryingPolicy extends Policy {
        public RetryingPolicy(int retries) {}
    }

    public static class Builder {
        private int retries;
        private String name;

        public Builder name(String value) {
            name = value;
            return this;
        }

        public Builder retries(int count) {
            retries = count;
            return this;
        }

        public Policy build() { return retries > 0 ? new RetryingPolicy(retries) : new Policy(); }
    }
}
