package dev.lastcall.probe.weave;

import static java.util.Objects.requireNonNull;

import dev.lastcall.probe.watch.Signal;
import dev.lastcall.probe.weave.Site.Place;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The sites of some classes, by their internal names. A subclass lists them as it is made. */
abstract class SiteTable {
  static final String CONCURRENT = "java/util/concurrent/";
  static final int NOTHING = Site.NOTHING;
  static final int TOP = Site.TOP;

  final Map<String, List<Site>> byClass = new HashMap<>();

  /** Adds sites to one class. */
  record Row(List<Site> sites) {
    Row add(Site site) {
      sites.add(site);
      return this;
    }

    Row around(String method, int value, Signal enter, Signal leave) {
      return aroundOneOf(method, method, value, enter, leave);
    }

    /** For a method that other releases of a library may lack. */
    Row aroundIfThere(String method, int value, Signal enter, Signal leave) {
      return aroundOneOf("", method, value, enter, leave);
    }

    Row ifThere(Site site) {
      return add(site.optional());
    }

    Row aroundOneOf(String group, String method, int value, Signal enter, Signal leave) {
      return add(entry(method, value, enter).oneOf(group)).add(exit(method, leave));
    }
  }

  Row in(String className) {
    byClass.putIfAbsent(className, new ArrayList<>());
    return new Row(requireNonNull(byClass.get(className)));
  }

  /** The value of an argument that is a long. */
  static int longAt(int slot) {
    return Site.FIRST_LONG + slot;
  }

  static Site entry(String method, int value, Signal signal) {
    return new Site(method, Place.ENTRY, "", value, signal, method);
  }

  static Site returning(String method, int value, Signal signal) {
    return new Site(method, Place.RETURN, "", value, signal, method);
  }

  static Site returningTrue(String method, int value, Signal signal) {
    return new Site(method, Place.RETURN_TRUE, "", value, signal, method);
  }

  static Site returningFalse(String method, int value, Signal signal) {
    return new Site(method, Place.RETURN_FALSE, "", value, signal, method);
  }

  static Site exit(String method, Signal signal) {
    return new Site(method, Place.EXIT, "", NOTHING, signal, "");
  }

  static Site before(String method, String callee, int value, Signal signal) {
    return new Site(method, Place.BEFORE_CALL, callee, value, signal, method + callee);
  }

  static Site after(String method, String callee, int value, Signal signal) {
    return new Site(method, Place.AFTER_CALL, callee, value, signal, method + callee);
  }
}
