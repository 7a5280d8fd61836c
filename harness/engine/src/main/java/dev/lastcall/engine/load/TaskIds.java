package dev.lastcall.engine.load;

import dev.lastcall.history.Task;
import dev.lastcall.scenario.Workload;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Names the tasks of one run, and knows them again in the target's evidence. The trial tasks have
 * indexes after those of the load.
 */
public final class TaskIds {
  private static final String LETTERS = "bcdfghjkmnpqrstvwxz";

  private static final Pattern NOT_IN_AN_ID = Pattern.compile("[^\\w-]+");
  private static final int DISTINCTIVE = 8;

  /** The most trial tasks that a workload can have. */
  public static final int MOST_TRIALS = 2_000;

  private final Arrivals arrivals;
  private final List<Workload> workloads;
  private final String prefix;

  /** All but the last eight digits, which hold the task's index. */
  private final String uuidStart = UUID.randomUUID().toString().substring(0, 28);

  private final int firstNumber;
  private final Pattern own;
  private final Set<Integer> marks = ConcurrentHashMap.newKeySet();
  private final List<Map<String, Integer>> assigned = new ArrayList<>();

  public TaskIds(Arrivals arrivals, List<Workload> workloads) {
    this.arrivals = arrivals;
    this.workloads = workloads;
    // Not the scenario's seed: ids must differ from an earlier run's in a store that outlives it.
    Random random = new Random();
    prefix =
        "%c%s%c%s-"
            .formatted(letter(random), random.nextInt(10), letter(random), random.nextInt(10));
    firstNumber = random.nextInt(100_000_000, 900_000_000);

    String text = prefix + "([1-9]\\d{0,8})";
    String uuid = uuidStart + "(0[0-9a-f]{7})";
    String number = "(?<!\\d)(\\d{9})(?!\\d)";
    own = Pattern.compile(String.join("|", text, uuid, number), Pattern.CASE_INSENSITIVE);
    workloads.forEach(workload -> assigned.add(new ConcurrentHashMap<>()));
  }

  /** How many indexes there are, the trials' included. */
  public int size() {
    return arrivals.size() + workloads.size() * MOST_TRIALS;
  }

  /** The index of a workload's n-th trial task, from 0. */
  public int trial(int workload, int number) {
    return arrivals.size() + number * workloads.size() + workload;
  }

  int trialsBefore(int trial) {
    return (trial - arrivals.size()) / workloads.size();
  }

  public IntStream trials(int workload) {
    return IntStream.range(0, MOST_TRIALS).map(number -> trial(workload, number));
  }

  public boolean isTrial(int task) {
    return task >= arrivals.size();
  }

  public int workload(int task) {
    return isTrial(task) ? (task - arrivals.size()) % workloads.size() : arrivals.workload(task);
  }

  /** What {@code ${id}} stands for in a task's request. */
  public String of(int task) {
    return switch (workloads.get(workload(task)).submit().ids()) {
      case TEXT -> prefix + (task + 1);
      case NUMBER -> Integer.toString(firstNumber + task);
      case UUID -> uuidStart + HexFormat.of().toHexDigits(task);
    };
  }

  /** Whether a workload's tasks are known by the ids that the server gives them. */
  public boolean serverAssigns(int workload) {
    return workloads.get(workload).submit().assignedId() != null;
  }

  /** Notes the id that the server gave a task, and tells whether it was new. */
  boolean assign(int task, String id) {
    id.chars().filter(c -> !Character.isLetterOrDigit(c)).forEach(marks::add);
    return assigned.get(workload(task)).putIfAbsent(id, task) == null;
  }

  /** Whether the server gave this id to any task. */
  public boolean assigned(String id) {
    return assigned.stream().anyMatch(ids -> ids.containsKey(id));
  }

  /** Whether a text has no mark that the server's ids lack. */
  public boolean couldBeAssigned(String text) {
    return !text.isEmpty()
        && text.chars().allMatch(c -> Character.isLetterOrDigit(c) || marks.contains(c));
  }

  /** The ids that the server gave a workload's trial tasks, in order. */
  public List<String> assignedToTrials(int workload) {
    return assigned.get(workload).entrySet().stream()
        .filter(entry -> isTrial(entry.getValue()))
        .sorted(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey)
        .toList();
  }

  /** The task of a workload that has exactly this id, or {@link Task#NONE}. */
  public int find(String id, int workload) {
    if (serverAssigns(workload)) {
      return assigned.get(workload).getOrDefault(id, Task.NONE);
    }
    Matcher match = own.matcher(id);
    int task = match.matches() ? index(match) : Task.NONE;
    return task != Task.NONE && workload(task) == workload ? task : Task.NONE;
  }

  /** The tasks whose {@code ${id}} stands anywhere in a text. */
  public IntStream within(String text) {
    return own.matcher(text).results().mapToInt(this::index).filter(t -> t != Task.NONE).distinct();
  }

  /** The tasks that a text may be about, by their own ids or by those that the server gave. */
  public IntStream namedIn(String text) {
    if (assigned.stream().allMatch(Map::isEmpty)) {
      return within(text);
    }
    IntStream given =
        NOT_IN_AN_ID
            .splitAsStream(text)
            // A short number is as likely a count or a time.
            .filter(word -> word.length() >= DISTINCTIVE)
            .flatMap(word -> assigned.stream().map(ids -> ids.getOrDefault(word, Task.NONE)))
            .mapToInt(task -> task)
            .filter(task -> task != Task.NONE);
    return IntStream.concat(within(text), given).distinct();
  }

  private int index(java.util.regex.MatchResult match) {
    int task;
    if (match.group(1) != null) {
      task = Integer.parseInt(match.group(1)) - 1;
    } else if (match.group(2) != null) {
      task = Integer.parseInt(match.group(2), 16);
    } else {
      task = Integer.parseInt(match.group(3)) - firstNumber;
    }
    return task >= 0 && task < size() && of(task).equalsIgnoreCase(match.group())
        ? task
        : Task.NONE;
  }

  private static char letter(Random random) {
    return LETTERS.charAt(random.nextInt(LETTERS.length()));
  }
}
