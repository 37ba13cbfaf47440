package com.example.shop.pricing;

public final class PercentDiscount extends Discount {
    private final int percent;

    public PercentDiscount(int percent) {
        this.percent = percent;
    }

    @Override
    public long apply(long cents) {
        return cents * (100 - percent) / 100;
    }
}
