package dev.lastcall.scenario;

import java.time.Duration;
import java.util.List;

/** What a fault does. A share is the part of all calls that it touches, from 0 to 1. */
public sealed interface Effect {

  /** A few words for reports, such as "delay 5 s". */
  String describe();

  /** WireMock answers late. */
  record Delay(Duration by, double share) implements Effect {
    @Override
    public String describe() {
      return "delay " + Words.time(by) + onShare(share);
    }
  }

  /** WireMock answers with this status. */
  record Status(int code, double share) implements Effect {
    @Override
    public String describe() {
      return "status " + code + onShare(share);
    }
  }

  /** WireMock's reply is not valid HTTP. */
  record Broken(Reply reply, double share) implements Effect {
    /** The ways to break a reply. */
    public enum Reply {
      EMPTY,
      GARBAGE,
      MALFORMED,
      RESET
    }

    @Override
    public String describe() {
      return Words.of(reply) + " replies" + onShare(share);
    }
  }

  /** Toxiproxy holds back every chunk of a reply. */
  record Latency(Duration by, Duration jitter) implements Effect {
    @Override
    public String describe() {
      return "latency " + Words.time(by) + (jitter.isZero() ? "" : " +/- " + Words.time(jitter));
    }
  }

  /** Toxiproxy limits each connection's throughput. */
  record Bandwidth(long bytesPerSecond) implements Effect {
    @Override
    public String describe() {
      return "bandwidth " + bytesPerSecond / 1000 + " KB/s";
    }
  }

  /** Toxiproxy swallows all data, both ways, and leaves connections open. */
  record Blackhole() implements Effect {
    @Override
    public String describe() {
      return "blackhole";
    }
  }

  /** Toxiproxy resets each connection that is used. */
  record Reset() implements Effect {
    @Override
    public String describe() {
      return "reset";
    }
  }

  /** Toxiproxy closes every connection and refuses new ones. */
  record Down() implements Effect {
    @Override
    public String describe() {
      return "down";
    }
  }

  /** Effects that replace each other over time, as a recording had them. */
  record Curve(String source, List<Step> steps) implements Effect {
    /** The effect from this long after the fault's start until the next step. */
    public record Step(Duration after, Effect effect) {}

    @Override
    public String describe() {
      return "curve from " + source;
    }
  }

  private static String onShare(double share) {
    return share < 1 ? " on " + Words.percent(share) + " of calls" : "";
  }
}
