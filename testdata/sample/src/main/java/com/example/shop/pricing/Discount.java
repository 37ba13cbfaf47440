package com.example.shop.pricing;

public abstract class Discount {
    public static final Discount NONE = new PercentDiscount(0);

    public abstract long apply(long cents);
}
