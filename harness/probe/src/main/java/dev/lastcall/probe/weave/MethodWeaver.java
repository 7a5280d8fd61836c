package dev.lastcall.probe.weave;

import dev.lastcall.probe.weave.Site.Place;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Puts calls to {@link Hooks} at a method's sites. It adds no local and no branch, so the method's
 * stack map stays valid and no class has to be loaded to compute another.
 */
final class MethodWeaver extends MethodVisitor {
  private static final String HOOKS = "dev/lastcall/probe/watch/Hooks";
  private static final String SIGNAL = "dev/lastcall/probe/watch/Signal";
  private static final String OPERANDS = "Ljava/lang/Object;L" + SIGNAL + ";)V";
  private static final int EXTRA_STACK = 4;

  private final String owner;
  private final boolean isStatic;
  private final List<Site> sites;
  private final Set<String> met;
  private final Label body = new Label();

  MethodWeaver(
      MethodVisitor next, String owner, boolean isStatic, List<Site> sites, Set<String> met) {
    super(Opcodes.ASM9, next);
    this.owner = owner;
    this.isStatic = isStatic;
    this.sites = sites;
    this.met = met;
  }

  @Override
  public void visitCode() {
    super.visitCode();
    fireAt(Place.ENTRY, "");
    super.visitLabel(body);
  }

  @Override
  public void visitInsn(int opcode) {
    if (opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN) {
      fireAt(Place.RETURN, "");
      fireAt(Place.RETURN_TRUE, "");
      fireAt(Place.RETURN_FALSE, "");
      fireAt(Place.EXIT, "");
    }
    super.visitInsn(opcode);
  }

  @Override
  public void visitMethodInsn(
      int opcode, String type, String name, String descriptor, boolean isInterface) {
    fireAt(Place.BEFORE_CALL, name);
    super.visitMethodInsn(opcode, type, name, descriptor, isInterface);
    fireAt(Place.AFTER_CALL, name);
  }

  @Override
  public void visitMaxs(int maxStack, int maxLocals) {
    for (Site site : sites) {
      if (site.place() == Place.EXIT) {
        catchAll(site);
      }
    }
    super.visitMaxs(maxStack + EXTRA_STACK, maxLocals);
  }

  /** Added last, so that the method's own handlers come first. */
  private void catchAll(Site site) {
    Label handler = new Label();
    super.visitTryCatchBlock(body, handler, handler, null);
    super.visitLabel(handler);
    Object[] stack = {"java/lang/Throwable"};
    super.visitFrame(Opcodes.F_FULL, isStatic ? 0 : 1, new Object[] {owner}, 1, stack);
    fire(site, Site.TOP);
    super.visitInsn(Opcodes.ATHROW);
  }

  private void fireAt(Place place, String callee) {
    for (Site site : sites) {
      if (site.place() == place && site.callee().equals(callee)) {
        fire(site, site.value());
        met.add(site.need());
      }
    }
  }

  private void fire(Site site, int value) {
    String hook =
        switch (site.place()) {
          case RETURN_TRUE -> "fireIf";
          case RETURN_FALSE -> "fireUnless";
          default -> "fire";
        };
    boolean conditional = !hook.equals("fire");
    if (conditional) {
      super.visitInsn(Opcodes.DUP);
    }
    String type = load(value);
    if (isStatic) {
      super.visitLdcInsn(owner);
    } else {
      super.visitVarInsn(Opcodes.ALOAD, 0);
    }
    super.visitFieldInsn(Opcodes.GETSTATIC, SIGNAL, site.signal().name(), "L" + SIGNAL + ";");
    super.visitMethodInsn(
        Opcodes.INVOKESTATIC, HOOKS, hook, (conditional ? "(Z" : "(") + type + OPERANDS, false);
  }

  /** Pushes a site's value, and returns its descriptor. */
  private String load(int value) {
    if (value >= Site.FIRST_LONG) {
      super.visitVarInsn(Opcodes.LLOAD, value - Site.FIRST_LONG);
      return "J";
    }
    switch (value) {
      case Site.NOTHING -> super.visitInsn(Opcodes.ACONST_NULL);
      case Site.TOP -> super.visitInsn(Opcodes.DUP);
      default -> super.visitVarInsn(Opcodes.ALOAD, value);
    }
    return "Ljava/lang/Object;";
  }
}
