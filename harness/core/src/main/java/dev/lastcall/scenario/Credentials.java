package dev.lastcall.scenario;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the passwords, tokens and keys that are written out in settings and command lines. */
public final class Credentials {
  private static final String NAME = "(?<![\\w.-])([\\w.-]{1,200}+)";
  private static final String QUOTED = "\"((?:[^\"\\\\]++|\\\\.)*+)\"|'([^']*+)'";

  // Digits alone, as in --user 1000:1000, are a group.
  private static final String LOGIN = "(?!\\d++(?![^\\s\"']))([^\\s\"']++)";

  // Each gives a name and then a value. A value may hold further pairs, so it is only looked at.
  private static final List<Pattern> PAIRS =
      List.of(
          Pattern.compile("(?<=[?&])" + NAME + "=(?=([^\\s&#\"']+))"),
          Pattern.compile("(?<=;)" + NAME + "=(?=([^;\"']+))"),
          Pattern.compile("(?<![?&;])" + NAME + "=(?=" + QUOTED + "|([^\\s\"']+))"),
          Pattern.compile("(?<![?&;])" + NAME + "=(?=([^\\s\"';&]{4,})[;&])"),
          Pattern.compile(
              "(?<![\\w.-])(--?[\\w.-]{1,200}+)[\"']?,?\\h+(?="
                  + QUOTED
                  + "|([^-\\s,][^\\s,\\]]*))"),
          Pattern.compile(NAME + "[\"']?\\h*:\\h*(?=" + QUOTED + ")"),
          Pattern.compile(NAME + ":\\h+(?=((?:(?:Bearer|Basic) )?[^\\s\"'{\\[][^\\s\"',}]*))"),
          // As a manifest lists its variables and headers
          Pattern.compile(
              "\\bname[\"']?:\\h*[\"']?"
                  + NAME
                  + "[\"']?[,\\s]++[\"']?value[\"']?:\\h*+(?="
                  + QUOTED
                  + "|([^\\s,}]+))"));

  // Each gives a secret that needs no name.
  private static final List<Pattern> FORMS =
      List.of(
          Pattern.compile("://(?:[^\\s/:@]*:([^\\s/]+)|([^\\s/:@]{16,}))@"),
          // The connection strings of Go's MySQL driver and of Oracle, and curl's login
          Pattern.compile("(?<![\\w.-])[\\w.-]++:(\\S{1,200}?)@(?:tcp|unix)\\("),
          Pattern.compile("jdbc:oracle:\\w+:[^\\s/@]{1,200}+/([^\\s@]{1,200}+)@"),
          Pattern.compile("(?<![\\w-])(?:-u|--user)[\\h=][\"']?[\\w.@-]++:(?!//)" + LOGIN),
          // MySQL's clients, and the statements that set a password
          Pattern.compile(
              "\\b(?:mysql|mariadb)[\\w-]*+\\h[^\\n]{0,400}?(?<=\\h)-p[\"']?+([^\\s\"']++)"),
          Pattern.compile("(?<![\\w-])-u\\w++\\h++-p[\"']?+([^\\s\"']++)"),
          Pattern.compile("(?i)\\b(?:identif\\w*+\\h(?:with \\w++ )?by|password)\\h++'([^']++)'"),
          // Tokens whose issuers mark them
          Pattern.compile(
              "\\b((?:AKIA|gh[pos]_|glpat-|xox[abp]-|[sr]k_(?:live|test)_)[\\w-]{8,}+)"),
          Pattern.compile("(?<![\\w-])(eyJ[\\w-]{8,}+\\.[\\w-]++\\.[\\w-]*+)"),
          Pattern.compile("PRIVATE KEY-----\\s*+([A-Za-z0-9+/=\\s]{16,}+)"));
  private static final Pattern DOUBTFUL_FORM =
      Pattern.compile(
          "-----BEGIN |\\b(Bearer|Basic) \\S|\\beyJ[\\w-]{8}"
              // A long run of letters and digits: a key, or only a commit's hash
              + "|(?<![A-Za-z0-9])(?=[A-Za-z]*+\\d++[A-Za-z]++\\d)[A-Za-z0-9]{24}");
  private static final Pattern COUNT = Pattern.compile("(?i)|true|false|\\d{1,3}");
  private static final Pattern PLACEHOLDER_OR_CHARACTER = Pattern.compile("(?s)(\\$\\{[^}]*+}?)|.");
  private static final Pattern OPTION = Pattern.compile("(?s)(--?[\\w.-]+)(?:=(.*))?");
  private static final Pattern SCHEME = Pattern.compile("(?i)(Bearer|Basic|Token|ApiKey) +(\\S+)");
  private static final Pattern COOKIE = Pattern.compile("[\\w.-]+=([^\\s;]{8,})");

  private Credentials() {}

  /** The secrets in a variable or a header. */
  public static List<String> inSetting(String name, String value) {
    List<String> found = new ArrayList<>(named(name, value));
    found.addAll(inText(value));
    return found;
  }

  /** Whether a setting holds a secret or only looks as if it could. */
  public static boolean mayBeIn(Setting setting) {
    Stream<String> byName =
        setting.withNested().filter(SecretNames::mayHoldSecret).map(Setting::value);
    return DOUBTFUL_FORM.matcher(setting.value()).find()
        || Stream.concat(byName, inSetting(setting.name(), setting.value()).stream())
            .anyMatch(COUNT.asMatchPredicate().negate());
  }

  /** The secrets in a program's arguments, where an option's value may be the next word. */
  public static List<String> inWords(List<String> words) {
    List<String> found = new ArrayList<>(byForm(String.join(" ", words)));
    for (int i = 0; i < words.size(); i++) {
      Matcher option = OPTION.matcher(words.get(i));
      if (!option.matches()) {
        found.addAll(inText(words.get(i)));
      } else if (option.group(2) != null) {
        found.addAll(inSetting(option.group(1), option.group(2)));
        found.addAll(byForm(words.get(i)));
      } else if (i + 1 < words.size() && !words.get(i + 1).startsWith("--")) {
        found.addAll(named(option.group(1), words.get(i + 1)));
        found.addAll(byForm(words.get(i) + " " + words.get(i + 1)));
      }
    }
    return found;
  }

  /** The secrets in a URL, a connection string, JSON, a shell's command or a list of options. */
  public static List<String> inText(String text) {
    List<String> found = new ArrayList<>();
    for (Pattern pairs : PAIRS) {
      for (Matcher pair = pairs.matcher(text); pair.find(); ) {
        found.addAll(named(pair.group(1), firstGroup(pair, 2)));
      }
    }
    found.addAll(byForm(text));
    return found;
  }

  /** Lines of a user's file with stars for its secrets, so that every column stays in place. */
  public static String starred(String lines) {
    List<String> secrets = new ArrayList<>(inText(lines));
    secrets.sort(Comparator.comparingInt(secret -> -secret.length()));
    String shown = lines;
    for (String secret : secrets) {
      shown =
          shown.replaceAll(
              "(?<!\\w)" + Pattern.quote(secret) + "(?!\\w)",
              Matcher.quoteReplacement(stars(secret)));
    }
    return shown;
  }

  /** A placeholder stays, since the error may be about it. */
  private static String stars(String secret) {
    return PLACEHOLDER_OR_CHARACTER
        .matcher(secret)
        .replaceAll(part -> part.group(1) == null ? "*" : "$1");
  }

  private static List<String> byForm(String text) {
    return FORMS.stream()
        .flatMap(form -> form.matcher(text).results())
        .map(match -> firstGroup(match, 1))
        .toList();
  }

  private static List<String> named(String name, String value) {
    if (!SecretNames.holdsSecret(name, value)) {
      return List.of();
    }
    Matcher scheme = SCHEME.matcher(value.strip());
    if (scheme.matches()) {
      String token = scheme.group(2);
      return scheme.group(1).equalsIgnoreCase("Basic") ? basic(token) : List.of(token);
    }
    List<String> found = new ArrayList<>(List.of(value));
    if (name.equalsIgnoreCase("Cookie")) {
      COOKIE.matcher(value).results().forEach(cookie -> found.add(cookie.group(1)));
    }
    return found;
  }

  /** The token, and the password in it. With no password, the user's name is the key. */
  private static List<String> basic(String token) {
    try {
      String[] login = new String(Base64.getDecoder().decode(token), UTF_8).split(":", 2);
      return List.of(token, login.length == 2 && !login[1].isEmpty() ? login[1] : login[0]);
    } catch (IllegalArgumentException notBase64) {
      return List.of(token);
    }
  }

  private static String firstGroup(MatchResult match, int from) {
    int group = from;
    while (match.group(group) == null) {
      group++;
    }
    return match.group(group);
  }
}
