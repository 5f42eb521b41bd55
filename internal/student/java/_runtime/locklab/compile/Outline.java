package locklab.compile;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ModifiersTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreeScanner;
import java.util.List;
import locklab.run.Wire;

/** Writes a file's syntax tree for parse.go. Each node follows a true, and its children end with a false. */
final class Outline extends TreeScanner<Void, Tree> {
  private final Wire wire;
  private final CompilationUnitTree unit;
  private final SourcePositions positions;

  Outline(Wire wire, CompilationUnitTree unit, SourcePositions positions) {
    this.wire = wire;
    this.unit = unit;
    this.positions = positions;
  }

  @Override
  public Void scan(Tree tree, Tree parent) {
    if (tree != null) {
      wire.writeBoolean(true);
      wire.writeString(tree.getKind().name());
      wire.writeString(role(tree, parent));
      wire.writeString(name(tree));
      wire.writeInt((int) positions.getStartPosition(unit, tree));
      wire.writeInt((int) positions.getEndPosition(unit, tree));
      tree.accept(this, tree);
      wire.writeBoolean(false);
    }
    return null;
  }

  private static String name(Tree tree) {
    if (tree instanceof ClassTree type) {
      return type.getSimpleName().toString();
    } else if (tree instanceof MethodTree method) {
      return method.getName().toString();
    } else if (tree instanceof VariableTree variable) {
      return variable.getName().toString();
    } else if (tree instanceof IdentifierTree identifier) {
      return identifier.getName().toString();
    } else if (tree instanceof MemberSelectTree member) {
      return member.getIdentifier().toString();
    } else if (tree instanceof MemberReferenceTree member) {
      return member.getName().toString();
    } else if (tree instanceof LiteralTree literal) {
      return String.valueOf(literal.getValue());
    } else if (tree instanceof ModifiersTree modifiers) {
      return modifiers.getFlags().toString();
    } else if (tree instanceof ImportTree line) {
      return line.isStatic() ? "static" : "";
    }
    return tree.getKind() == Tree.Kind.PRIMITIVE_TYPE ? tree.toString() : "";
  }

  private static String role(Tree tree, Tree parent) {
    if (parent instanceof ClassTree type) {
      return tree == type.getExtendsClause() ? "extends" : among(tree, type.getImplementsClause(), "implements");
    } else if (parent instanceof MethodTree method) {
      return tree == method.getReturnType() ? "type" : tree == method.getBody() ? "body" : among(tree, method.getParameters(), "parameter");
    } else if (parent instanceof VariableTree variable) {
      return tree == variable.getType() ? "type" : tree == variable.getInitializer() ? "value" : "";
    } else if (parent instanceof MethodInvocationTree call) {
      return tree == call.getMethodSelect() ? "callee" : among(tree, call.getArguments(), "argument");
    } else if (parent instanceof NewClassTree call) {
      return tree == call.getIdentifier() ? "type" : among(tree, call.getArguments(), "argument");
    } else if (parent instanceof TryTree attempt) {
      return tree == attempt.getBlock() ? "body" : tree == attempt.getFinallyBlock() ? "finally" : "";
    } else if (parent instanceof IfTree choice) {
      return tree == choice.getCondition() ? "test" : tree == choice.getThenStatement() ? "then" : "else";
    }
    return "";
  }

  private static String among(Tree tree, List<? extends Tree> trees, String role) {
    return trees.contains(tree) ? role : "";
  }
}
