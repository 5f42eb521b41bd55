package locklab.compile;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.Trees;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;
import locklab.run.Exit;
import locklab.run.Wire;

/** The main class of a JVM that parses and compiles sources in memory. It never runs what it compiles. */
public final class Compiler {
  private final Wire wire = new Wire();
  private final JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
  private final StandardJavaFileManager standIns = javac.getStandardFileManager(null, null, null);

  private Compiler() {}

  public static void main(String[] args) throws IOException {
    Exit.prepare();
    Compiler compiler = new Compiler();
    File runtime = new File(System.getProperty("java.class.path"));
    compiler.standIns.setLocation(StandardLocation.CLASS_PATH, List.of(runtime));
    compiler.standIns.setLocation(StandardLocation.SOURCE_PATH, List.of());
    try {
      while (true) {
        compiler.serve();
      }
    } catch (RuntimeException | Error e) {
      Exit.after(e.getCause() == null ? e : e.getCause()); // javac wraps what it cannot handle
    }
  }

  private void serve() throws IOException {
    boolean onlyParses = wire.readBoolean();
    List<String> options = wire.readList(wire::readString);
    List<Source> sources = wire.readList(() -> new Source(wire.readString(), wire.readString()));
    DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
    Output output = new Output(standIns);
    JavacTask task = (JavacTask) javac.getTask(null, output, found, options, null, sources);
    if (onlyParses) {
      for (CompilationUnitTree unit : task.parse()) {
        new Outline(wire, unit, Trees.instance(task).getSourcePositions()).scan(unit, null);
      }
    } else {
      task.call();
      wire.writeList(output.classes.values(), code -> wire.writeBytes(code.toByteArray()));
    }
    wire.writeList(found.getDiagnostics(), this::writeDiagnostic);
    wire.flush();
  }

  private void writeDiagnostic(Diagnostic<? extends JavaFileObject> d) {
    wire.writeBoolean(d.getKind() == Diagnostic.Kind.ERROR);
    wire.writeString(d.getSource() instanceof Source source ? source.file : "");
    wire.writeInt((int) Math.max(d.getLineNumber(), 0));
    wire.writeString(d.getCode());
    wire.writeString(d.getMessage(Locale.ROOT));
  }

  private static final class Source extends SimpleJavaFileObject {
    final String file;
    final String text;

    Source(String file, String text) {
      super(new File("/" + file).toURI(), Kind.SOURCE);
      this.file = file;
      this.text = text;
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) {
      return text;
    }

    // A download is often renamed, as to "RedisLock (1).java".
    @Override
    public boolean isNameCompatible(String simpleName, Kind kind) {
      return !simpleName.endsWith("-info");
    }
  }

  private static final class Output extends ForwardingJavaFileManager<StandardJavaFileManager> {
    final Map<String, ByteArrayOutputStream> classes = new TreeMap<>();

    Output(StandardJavaFileManager standIns) {
      super(standIns);
    }

    @Override
    public JavaFileObject getJavaFileForOutput(
        Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
      return new SimpleJavaFileObject(URI.create("memory:/output.class"), kind) {
        @Override
        public OutputStream openOutputStream() {
          return classes.computeIfAbsent(name, unused -> new ByteArrayOutputStream());
        }
      };
    }
  }
}
