package com.example.shop;

import org.springframework.scheduling.annotation.Async;
import org.springframework.stereotype.Service;

@Service
class Invoicing {
  private final OrderRepository orders;

  Invoicing(OrderRepository orders) {
    this.orders = orders;
  }

  @Async
  public void invoice(PurchaseOrder order) throws InterruptedException {
    // Stands for rendering the invoice.
    Thread.sleep(300);
    order.markInvoiced();
    orders.save(order);
  }
}
