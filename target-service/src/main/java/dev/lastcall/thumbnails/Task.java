package dev.lastcall.thumbnails;

import org.jspecify.annotations.Nullable;

/**
 * Everything needed to do one piece of work, in this process or the next.
 *
 * @param requestId the submitter's {@code X-Request-Id}, if it sent one
 * @param image the picture in Base64, possibly empty
 */
public record Task(String id, Kind kind, @Nullable String requestId, String image) {}
