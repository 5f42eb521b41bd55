package locklab.shop;

/** Calls a method of the student's that is the whole sale, with its lock inline. */
public class Whole extends Sale {
  @Override
  public void sell() {
    callEntry();
  }
}
