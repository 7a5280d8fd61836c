package dev.lastcall.thumbnails;

import java.util.UUID;

/**
 * The SQL that lets only one process have a pending row.
 *
 * <p>A claim is a name in the row. It counts while PostgreSQL holds an advisory lock on that name,
 * which each of the process's connections does. So the claims end when the pool closes or the
 * process is killed, and there is no lease to renew or to wait out.
 */
public class Claims {
  // One statement, which passes over the rows that another process is claiming just now.
  private static final String CLAIM =
      """
      with claimed as (
        update thumbnails set process = '%2$s' where id = any (array(
          select id from thumbnails
          where state = 'pending' and kind = ? and id <> all (?)
            and process <> '%1$s' and (process in ('', '%2$s') or %3$s)
          order by created limit ? for update skip locked))
        returning id, request_id, image, created)
      select id, request_id, image from claimed order by created
      """;

  /** The name on the rows of tasks that this process accepted, which its sweep leaves alone. */
  protected final String accepted = UUID.randomUUID().toString();

  /** The name on the rows that its sweep claimed. It finds them again if a reply was lost. */
  private final String swept = accepted + " sweep";

  /** What each new connection runs. */
  final String holdStatement() {
    return """
    select pg_advisory_lock_shared(hashtextextended(name, 0))
    from (values ('%s'), ('%s')) as own (name)
    """
        .formatted(accepted, swept);
  }

  /** Takes a kind, the ids to leave out and a limit. Gives each task's id, request id and image. */
  protected String claimStatement() {
    return CLAIM.formatted(accepted, swept, ownerIsGone());
  }

  /** The condition under which a row's claim no longer counts. */
  protected String ownerIsGone() {
    return "pg_try_advisory_xact_lock(hashtextextended(process, 0))";
  }
}
