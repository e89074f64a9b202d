"""Types into a command on a pseudo-terminal, and waits for each answer."""
import os
import pty
import select
import sys
import termios
import time

PROMPT = "\nTXS >> "
SUSPENSION = "Ctrl-Z and fg"
DIALOGUE = [
    ("", PROMPT),
    ("stepp\tT\t\n", "Stepper started"),
    ("s\t", "simulator"),
    ("\x03", PROMPT),
    ("eval tw\tlen(\"é\") * 333)\n", "  666"),
    ("\x1b[A\x7f3)\n", "  6666"),
    (SUSPENSION, "TXS >> "),
    ("eval tw\t21)\n", "  42"),
    ("step 9999999999\n", "1000: Act"),
    ("\x03", "INCONCLUSIVE: interrupted"),
    ("step 1\n", "PASS"),
]


def await_editing(terminal):
    """libedit shows the prompt before it takes over the terminal, and the kernel would edit keys typed in between."""
    for _ in range(3000):
        if not termios.tcgetattr(terminal)[3] & termios.ICANON:
            return
        time.sleep(0.01)


def suspend_and_resume(terminal):
    """A job control shell leaves the terminal in the mode that it reads whole lines."""
    settings = termios.tcgetattr(terminal)
    settings[3] |= termios.ICANON | termios.ECHO
    termios.tcsetattr(terminal, termios.TCSANOW, settings)


child, terminal = pty.fork()
if child == 0:
    os.execvp(sys.argv[1], sys.argv[1:])
for keys, answer in DIALOGUE:
    if keys == SUSPENSION:
        suspend_and_resume(terminal)
    else:
        os.write(terminal, keys.encode())
    shown = b""
    # The next keys wait for the prompt too, if this answer ends a command.
    while answer.encode() not in shown or not (answer in ("simulator", "1000: Act") or shown.endswith(b"TXS >> ")):
        if not select.select([terminal], [], [], 30)[0]:
            sys.exit(f"after {keys!r}, expected {answer!r} in {shown!r}")
        shown = shown[-10000:] + os.read(terminal, 1 << 16)
    if shown.endswith(b"TXS >> "):
        await_editing(terminal)
os.write(terminal, b"\x04")
status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
sys.exit(0 if status == 3 else f"the exit status is {status}")
