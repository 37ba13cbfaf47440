package shop;

public class Canvas {
    static final Shape CURSOR = new Circle();

    public Shape dot() {
        return new Circle();
    }
}
