package com.example.shop.orders;

public final class ShippingRates {
    public static final ShippingRates STANDARD = new ShippingRates(495);

    private static final long FREE_FROM_CENTS = Long.getLong("shop.freeShippingFrom", 5_000);

    private final long cents;
    private final long freeFromCents;

    public ShippingRates(long cents) {
        this.cents = cents;
        this.freeFromCents = FREE_FROM_CENTS;
    }

    public long costOf(long orderCents) {
        return orderCents >= freeFromCents ? 0 : cents;
    }
}
