package dev.lastcall.report.page;

import dev.lastcall.history.History;
import dev.lastcall.history.Plan;
import dev.lastcall.report.figures.GraceBudget;
import dev.lastcall.scenario.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The grace as a bar of numbered parts, and the windows that the scenario promises. */
record BudgetBar(String headline, List<Part> parts, String promise) {

  /** A part of the bar. {@code share} is its width as CSS wants it. */
  record Part(int number, String name, String style, String length, String share) {}

  static BudgetBar of(GraceBudget budget, History history) {
    List<GraceBudget.Step> steps = new ArrayList<>(budget.steps());
    if (budget.margin() > 0) {
      steps.add(new GraceBudget.Step("margin", budget.margin()));
    }
    double whole = Math.max(1, Math.max(budget.grace(), budget.used()));
    List<Part> parts = new ArrayList<>();
    for (GraceBudget.Step step : steps) {
      String share = String.format(Locale.ROOT, "%.2f%%", 100 * step.length() / whole);
      String style = step.name().replace(' ', '-');
      parts.add(new Part(parts.size() + 1, step.name(), style, Words.time(step.length()), share));
    }
    String grace = Words.time(budget.grace());
    String who =
        history.replicated() ? "R" + history.nameOf(budget.life()).substring(1) : "The target";
    String headline =
        budget.exited()
            ? "%s exited after %s of its %s grace.".formatted(who, Words.time(budget.used()), grace)
            : who + " did not exit by itself in its " + grace + " grace.";
    return new BudgetBar(headline, parts, promise(budget, history.plan()));
  }

  private static String promise(GraceBudget budget, Plan plan) {
    long windows = plan.windows();
    if (windows == 0) {
      return "";
    }
    long hook =
        budget.steps().stream()
            .filter(step -> step.name().equals("preStop"))
            .mapToLong(GraceBudget.Step::length)
            .sum();
    long left = Math.max(0, budget.grace() - hook);
    return "The drain and interrupt windows may take "
        + Words.time(windows)
        + ", which "
        + (windows <= left ? "fits in" : "is more than")
        + (hook == 0 ? " the grace." : " the " + Words.time(left) + " that preStop leaves.");
  }
}
