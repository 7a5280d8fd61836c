package dev.lastcall.probe.watch;

import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Notes on the target's objects that neither keep them alive nor call their {@code equals}. Reads
 * take no lock, which makes them safe on the carriers of virtual threads.
 */
final class WeakIdentityMap<V> {
  private static final ReferenceQueue<Object> STALE = new ReferenceQueue<>();

  private final ConcurrentHashMap<Object, V> map = new ConcurrentHashMap<>();

  @Nullable V get(Object key) {
    return map.get(new Lookup(key));
  }

  /** Returns the value that the key has afterwards. */
  V putIfAbsent(Object key, V value) {
    V known = map.putIfAbsent(new Key(key, map), value);
    return known == null ? value : known;
  }

  void put(Object key, V value) {
    map.put(new Key(key, map), value);
  }

  @Nullable V remove(Object key) {
    return map.remove(new Lookup(key));
  }

  void remove(Object key, V value) {
    map.remove(new Lookup(key), value);
  }

  boolean isEmpty() {
    return map.isEmpty();
  }

  Collection<V> values() {
    return map.values();
  }

  /** Drops the entries of collected keys from every map. */
  static void purge() {
    for (Object stale = STALE.poll(); stale != null; stale = STALE.poll()) {
      ((Key) stale).home.remove(stale);
    }
  }

  private static final class Key extends WeakReference<Object> {
    final Map<Object, ?> home;
    private final int hash;

    Key(Object key, Map<Object, ?> home) {
      super(key, STALE);
      this.home = home;
      hash = System.identityHashCode(key);
    }

    @Override
    public int hashCode() {
      return hash;
    }

    @Override
    public boolean equals(Object other) {
      Object key = get();
      return other == this || (key != null && other instanceof Key that && that.refersTo(key));
    }
  }

  private record Lookup(Object key) {
    @Override
    public int hashCode() {
      return System.identityHashCode(key);
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Key that && that.refersTo(key);
    }
  }
}
