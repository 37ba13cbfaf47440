package shop;

public abstract class Shape {
    static final int SCALE = Settings.scale();
    public static final Shape UNIT = unit();

    private static Shape unit() {
        return new Circle();
    }
}
