package dev.lastcall.report.page;

/** A line of a page's description lists. */
public record Fact(String name, String value) {}
