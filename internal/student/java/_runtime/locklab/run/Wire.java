package locklab.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * The pipes to the Go program, whose wire.go has the other end. A number is four or eight bytes,
 * high byte first. A string or a list follows its length. The JVM ends when either pipe closes.
 */
public final class Wire {
  private final InputStream in = new FileInputStream(FileDescriptor.in);
  private final OutputStream out = new FileOutputStream(FileDescriptor.out);
  private final ByteBuffer received = ByteBuffer.allocate(1 << 16).flip();
  private final ByteBuffer pending = ByteBuffer.allocate(1 << 16);

  public Wire() {}

  /** Returns the buffer, once it has that many bytes to read. */
  private ByteBuffer filled(int bytes) {
    while (received.remaining() < bytes) {
      received.compact();
      try {
        int count = in.read(received.array(), received.position(), received.remaining());
        if (count < 0) {
          Runtime.getRuntime().halt(0);
        }
        received.position(received.position() + count).flip();
      } catch (IOException e) {
        Runtime.getRuntime().halt(0);
      }
    }
    return received;
  }

  int readInt() {
    return filled(Integer.BYTES).getInt();
  }

  long readLong() {
    return filled(Long.BYTES).getLong();
  }

  public boolean readBoolean() {
    return readInt() != 0;
  }

  byte[] readBytes() {
    byte[] bytes = new byte[readInt()];
    for (int done = 0, count; done < bytes.length; done += count) {
      count = Math.min(filled(1).remaining(), bytes.length - done);
      received.get(bytes, done, count);
    }
    return bytes;
  }

  public String readString() {
    return new String(readBytes(), UTF_8);
  }

  public <T> List<T> readList(Supplier<T> readItem) {
    List<T> items = new ArrayList<>();
    for (int left = readInt(); left > 0; left--) {
      items.add(readItem.get());
    }
    return items;
  }

  private ByteBuffer room(int bytes) {
    if (pending.remaining() < bytes) {
      flush();
    }
    return pending;
  }

  public void writeInt(int n) {
    room(Integer.BYTES).putInt(n);
  }

  void writeLong(long n) {
    room(Long.BYTES).putLong(n);
  }

  public void writeBoolean(boolean b) {
    writeInt(b ? 1 : 0);
  }

  public void writeBytes(byte[] bytes) {
    writeInt(bytes.length);
    for (byte b : bytes) {
      room(1).put(b);
    }
  }

  public void writeString(String text) {
    writeBytes(text.getBytes(UTF_8));
  }

  public <T> void writeList(Collection<T> items, Consumer<T> writeItem) {
    writeInt(items.size());
    items.forEach(writeItem);
  }

  public void flush() {
    try {
      out.write(pending.array(), 0, pending.position());
    } catch (IOException e) {
      Runtime.getRuntime().halt(0);
    }
    pending.clear();
  }
}
