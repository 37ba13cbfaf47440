package shop;

public class Circle extends Shape {
    static final Object FILL = Palette.DEFAULT;
}
