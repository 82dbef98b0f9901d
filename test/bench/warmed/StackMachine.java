// A bytecode interpreter: one large switch in a loop, with its state in fields.
public class StackMachine {
    enum Op { PUSH, LOAD, STORE, ADD, MULTIPLY, REMAINDER, XOR, LESS, JUMP_IF, HALT }

    record Instruction(Op op, int operand) {}

    private final long[] stack = new long[16];
    private final long[] variables = new long[4];
    private int top;
    private int next;

    private void push(long value) { stack[top++] = value; }
    private long pop() { return stack[--top]; }

    long execute(Instruction[] program) {
        while (true) {
            Instruction instruction = program[next++];
            switch (instruction.op()) {
                case PUSH -> push(instruction.operand());
                case LOAD -> push(variables[instruction.operand()]);
                case STORE -> variables[instruction.operand()] = pop();
                case ADD -> push(pop() + pop());
                case MULTIPLY -> push(pop() * pop());
                case XOR -> push(pop() ^ pop());
                case REMAINDER -> push(pop() % instruction.operand());
                case LESS -> push(pop() > pop() ? 1 : 0);
                case JUMP_IF -> next = pop() != 0 ? instruction.operand() : next;
                case HALT -> { return variables[1]; }
            }
        }
    }

    static long run(long seed) {
        String source = "LOAD 1,PUSH 31,MULTIPLY 0,LOAD 0,XOR 0,PUSH " + seed + ",ADD 0,REMAINDER 1000003,STORE 1,"
                + "LOAD 0,PUSH 1,ADD 0,STORE 0,LOAD 0,PUSH 2000000,LESS 0,JUMP_IF 0,HALT 0";
        return new StackMachine().execute(java.util.Arrays.stream(source.split(",")).map(line -> line.split(" "))
                .map(words -> new Instruction(Op.valueOf(words[0]), Integer.parseInt(words[1])))
                .toArray(Instruction[]::new));
    }

    public static void main(String[] arguments) {
        Timer.measure(arguments, StackMachine::run);
    }
}
