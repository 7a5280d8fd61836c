package dev.lastcall.report;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.history.Mark;
import dev.lastcall.report.figures.Figures;
import dev.lastcall.report.write.Text;
import dev.lastcall.scenario.Words;
import dev.lastcall.verdict.Finding;
import dev.lastcall.verdict.Verdict;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/**
 * {@code junit.xml}: a test case for each check. An inconclusive check is an error, so it is red.
 */
final class JunitReport {
  private final XMLStreamWriter xml;
  private final String scenario;

  private JunitReport(XMLStreamWriter xml, String scenario) {
    this.xml = xml;
    this.scenario = scenario;
  }

  static String of(Figures run) {
    StringWriter out = new StringWriter();
    try {
      XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out);
      new JunitReport(xml, run.history().plan().name()).suite(run);
    } catch (XMLStreamException e) {
      throw new IllegalStateException(e);
    }
    return out + "\n";
  }

  private void suite(Figures run) throws XMLStreamException {
    List<Finding> cases = new ArrayList<>(run.judgement().findings());
    if (run.judgement().verdict() != Verdict.PASS && run.problems().isEmpty()) {
      cases.add(
          new Finding(
              "run", Verdict.INCONCLUSIVE, "no check was on", List.of(), List.of(), "", false));
    }
    long ended = run.history().timeOf(Mark.Kind.ENDED);
    xml.writeStartDocument("UTF-8", "1.0");
    start("\n", "testsuite");
    attribute("name", scenario);
    attribute("tests", cases.size());
    attribute("failures", count(cases, Verdict.FAIL));
    attribute("errors", count(cases, Verdict.INCONCLUSIVE));
    attribute("skipped", count(cases, Verdict.SKIPPED));
    attribute("time", String.format(Locale.ROOT, "%.3f", ended == NEVER ? 0 : ended / 1e6));
    for (Finding finding : cases) {
      testCase(finding);
    }
    start("\n  ", "system-out");
    List<String> lines = new ArrayList<>(run.overview());
    run.notChecked().forEach(line -> lines.add("not checked: " + line));
    xml.writeCharacters(Text.printable(String.join("\n", lines)));
    xml.writeEndElement();
    xml.writeCharacters("\n");
    xml.writeEndDocument();
    xml.flush();
  }

  private void testCase(Finding finding) throws XMLStreamException {
    start("\n  ", "testcase");
    attribute("classname", scenario);
    attribute("name", finding.check());
    attribute("time", 0);
    String element =
        switch (finding.verdict()) {
          case PASS -> null;
          case SKIPPED -> "skipped";
          case INCONCLUSIVE -> "error";
          case FAIL -> "failure";
        };
    if (finding.verdict() == Verdict.SKIPPED) {
      xml.writeEmptyElement(element);
      attribute("message", finding.headline());
    } else if (element != null) {
      xml.writeStartElement(element);
      attribute("type", Words.of(finding.verdict()));
      attribute("message", finding.headline());
      xml.writeCharacters(Text.printable(finding.message()));
      xml.writeEndElement();
    }
    xml.writeEndElement();
  }

  private static long count(List<Finding> cases, Verdict verdict) {
    return cases.stream().filter(finding -> finding.verdict() == verdict).count();
  }

  private void start(String indent, String element) throws XMLStreamException {
    xml.writeCharacters(indent);
    xml.writeStartElement(element);
  }

  private void attribute(String name, Object value) throws XMLStreamException {
    xml.writeAttribute(name, Text.line(value.toString()));
  }
}
