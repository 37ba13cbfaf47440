package com.example.shop.orders;

import com.example.shop.pricing.Discount;

public final class Order {
    private final String id = OrderIds.next();
    private final long cents;
    private final Discount discount;

    public Order(long cents, Discount discount) {
        this.cents = cents;
        this.discount = discount;
    }

    public String id() {
        return id;
    }

    public long totalCents(ShippingRates rates) {
        return discount.apply(cents) + rates.costOf(cents);
    }
}
