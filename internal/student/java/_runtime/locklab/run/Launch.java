package locklab.run;

/** A program as one host runs it: under a sale, and with its lines in a folder. */
record Launch(String folder, String saleClass, Program program) {
  static Launch read(Wire wire) {
    return new Launch(wire.readString(), wire.readString(), Program.read(wire));
  }
}
