package locklab.run;

/** A program as one host runs it: under a sale, with its lines in a folder, and with the stacks that it has had. */
record Launch(String folder, String saleClass, Program program, Stack noCalls) {
  static Launch read(Wire wire) {
    return new Launch(wire.readString(), wire.readString(), Program.read(wire), new Stack());
  }
}
