// The method has gone from the class that is named, but resolution finds it in the superclass.
// expect: none
// remove: Mapper.lenient
package cases;

public class MethodMovedToSuperclass {
    public static class Mappers {
        static final Object MAPPER = new Mapper().lenient();
    }

    public static class BaseMapper {
        public Object lenient() { return this; }
    }

    public static class Mapper extends BaseMapper {
        @Override
        public Object lenient() { return this; }
    }
}
