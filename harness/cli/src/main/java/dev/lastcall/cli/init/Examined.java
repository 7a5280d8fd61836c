package dev.lastcall.cli.init;

/** All that is known of a service before any of it is written down. */
record Examined(
    Deployment deployment,
    Contents contents,
    Framework framework,
    AppConfig config,
    WebLayout web) {}
