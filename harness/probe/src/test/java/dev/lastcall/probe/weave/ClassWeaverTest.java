package dev.lastcall.probe.weave;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.probe.watch.Signal;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

class ClassWeaverTest {
  private static final Site PRESENT = SiteTable.entry("poll()", Site.NOTHING, Signal.POLLED);
  private static final Site MISSING = SiteTable.entry("renamed(", Site.NOTHING, Signal.POLLED);

  @Test
  void refusesAClassThatLacksASite() {
    assertThatThrownBy(() -> weave(PRESENT, MISSING)).hasMessage("renamed(");
    assertThatThrownBy(() -> weave(SiteTable.before("poll()", "gone", Site.NOTHING, Signal.POLLED)))
        .hasMessageContaining("gone");
  }

  @Test
  void acceptsOneSiteForAnotherOfItsGroup() throws Exception {
    assertThat(weave(PRESENT.oneOf("either"), MISSING.oneOf("either"), MISSING.optional()))
        .contains("dev/lastcall/probe/watch/Hooks");
  }

  @Test
  void weavesAThreadWithTheMethodsOfOpenJ9() throws Exception {
    assertThat(
            hooksInThread(
                Map.of("dispatchUncaughtException", "uncaughtException", "exit", "cleanup")))
        .isEqualTo(hooksInThread(Map.of()));
    assertThat(hooksInThread(Map.of("dispatchUncaughtException", "gone")))
        .isEqualTo(hooksInThread(Map.of()) - 1);
  }

  private static long hooksInThread(Map<String, String> renamed) throws Exception {
    ClassWriter thread = new ClassWriter(0);
    new ClassReader("java.lang.Thread")
        .accept(
            new ClassVisitor(Opcodes.ASM9, thread) {
              @Override
              public MethodVisitor visitMethod(
                  int access, String name, String type, String signature, String[] thrown) {
                return super.visitMethod(
                    access, renamed.getOrDefault(name, name), type, signature, thrown);
              }
            },
            0);

    List<String> calls = new ArrayList<>();
    new ClassReader(
            ClassWeaver.weave(
                thread.toByteArray(), new PoolSites().byClass.get("java/lang/Thread")))
        .accept(
            new ClassVisitor(Opcodes.ASM9) {
              @Override
              public MethodVisitor visitMethod(
                  int access, String name, String type, String signature, String[] thrown) {
                return new MethodVisitor(Opcodes.ASM9) {
                  @Override
                  public void visitMethodInsn(
                      int opcode,
                      String owner,
                      String callee,
                      String descriptor,
                      boolean isInterface) {
                    calls.add(owner);
                  }
                };
              }
            },
            0);
    return calls.stream().filter(owner -> owner.endsWith("/Hooks")).count();
  }

  private static String weave(Site... sites) throws Exception {
    try (InputStream in = ArrayDeque.class.getResourceAsStream("ArrayDeque.class")) {
      return new String(ClassWeaver.weave(in.readAllBytes(), List.of(sites)), UTF_8);
    }
  }
}
