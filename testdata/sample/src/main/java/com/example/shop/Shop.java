package com.example.shop;

import com.example.shop.ops.Metrics;
import com.example.shop.orders.Order;
import com.example.shop.orders.ShippingRates;
import com.example.shop.pricing.Discount;
import com.example.shop.pricing.PercentDiscount;

/** Prices one order. It runs without trouble, which is why its hazards would get through review and testing. */
public final class Shop {
    public static void main(String[] args) {
        Discount discount = args.length > 0 ? new PercentDiscount(Integer.parseInt(args[0])) : Discount.NONE;
        Order order = new Order(4_999, discount);
        Metrics.count("orders");
        System.out.println(order.id() + " costs " + order.totalCents(ShippingRates.STANDARD) + " cents");
    }
}
