package dev.lastcall.scenario;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** What a fault does. */
public sealed interface Effect
    permits Effect.Delay,
        Effect.Status,
        Effect.Broken,
        Effect.Latency,
        Effect.Bandwidth,
        Effect.Blackhole,
        Effect.Reset,
        Effect.Down,
        Effect.Curve {

  /** A few words for reports, such as "delay 5 s". One with no settings is just its name. */
  default String describe() {
    return getClass().getSimpleName().toLowerCase(Locale.ROOT);
  }

  /** The part of all calls that meet it. */
  default double share() {
    return 1;
  }

  /** Itself, or each step of a curve. */
  default Stream<Effect> parts() {
    return this instanceof Curve curve
        ? curve.steps().stream().map(Curve.Step::effect)
        : Stream.of(this);
  }

  /** WireMock answers late. */
  record Delay(
      @FileKey(name = "delay", value = "An http dependency answers this late.") Duration by,
      @FileKey(value = "The share of calls that it touches.", as = KeyType.SHARE, or = "100%")
          double share)
      implements Effect {
    @Override
    public String describe() {
      return "delay " + Words.time(by) + onShare(share);
    }
  }

  /** WireMock answers with this status. */
  record Status(
      @FileKey(
              name = "status",
              value = "An http dependency answers with this status.",
              as = KeyType.STATUS)
          int code,
      @FileKey(value = "The share of calls that it touches.", as = KeyType.SHARE, or = "100%")
          double share)
      implements Effect {
    @Override
    public String describe() {
      return "status " + code + onShare(share);
    }
  }

  /** WireMock's reply is not valid HTTP. */
  record Broken(
      @FileKey(name = "broken", value = "An http dependency's replies are not valid HTTP.")
          Reply reply,
      @FileKey(value = "The share of calls that it touches.", as = KeyType.SHARE, or = "100%")
          double share)
      implements Effect {
    /** The ways to break a reply. */
    public enum Reply {
      /** The connection closes with no reply. */
      EMPTY,
      /** Random bytes, and then it closes. */
      GARBAGE,
      /** A good status line, and then a bad chunk. */
      MALFORMED,
      /** The connection is reset. */
      RESET
    }

    @Override
    public String describe() {
      return Words.of(reply) + " replies" + onShare(share);
    }
  }

  /** Toxiproxy holds back every chunk of a reply. */
  record Latency(
      @FileKey(name = "latency", value = "The network holds back every chunk of a reply this long.")
          Duration by,
      @FileKey(value = "How much the latency varies, either way.", or = "0s") Duration jitter)
      implements Effect {
    @Override
    public String describe() {
      return "latency " + Words.time(by) + (jitter.isZero() ? "" : " +/- " + Words.time(jitter));
    }
  }

  /** Toxiproxy limits each connection's throughput. */
  record Bandwidth(
      @FileKey(
              name = "bandwidth",
              value = "The most that each connection carries, such as 10KB/s.",
              as = KeyType.BANDWIDTH)
          long bytesPerSecond)
      implements Effect {
    @Override
    public String describe() {
      return "bandwidth " + bytesPerSecond / 1000 + " KB/s";
    }
  }

  /** Toxiproxy swallows all data, both ways, and leaves connections open. */
  @FileKey(
      value = "The network swallows all data and leaves connections open.",
      refusal = Fault.NO_END)
  record Blackhole() implements Effect {}

  /** Toxiproxy resets each connection that is used. */
  @FileKey(value = "Each connection that is used is reset.", refusal = Fault.NO_END)
  record Reset() implements Effect {}

  /** Toxiproxy closes every connection and refuses new ones. */
  @FileKey(value = "Every connection is closed and new ones are refused.", refusal = Fault.NO_END)
  record Down() implements Effect {}

  /** Effects that replace each other over time, as a recording had them. */
  @FileKey("Effects that replace each other over time.")
  record Curve(
      @FileKey(value = "What reports call the curve.", as = KeyType.LITERAL, or = "the scenario")
          String source,
      @FileKey("In order of time.") List<Step> steps)
      implements Effect {
    /** The effect from this long after the fault's start until the next step. */
    public record Step(
        @FileKey("When it takes over, from the fault's start.") Duration after,
        @FileKey(value = "What it does.", inline = true, except = "curve") Effect effect) {}

    @Override
    public String describe() {
      return "curve from " + source;
    }
  }

  private static String onShare(double share) {
    return share < 1 ? " on " + Words.percent(share) + " of calls" : "";
  }
}
