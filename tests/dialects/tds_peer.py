"""A scripted peer that speaks just enough TDS to show what a driver sends, and how answers reach MergeDesk.

It prints its port on loopback, then a line of JSON for each sign-in, batch and call. It serves one connection after
another until its input ends. Its one argument is the password that it takes.
"""

import contextlib
import io
import json
import re
import socket
import struct
import sys
import threading
import uuid

COLLATION = bytes.fromhex("0904d00034")
MORE, FAILED, COUNTED, CANCELLED = 0x01, 0x02, 0x10, 0x20
DONE, DONE_CALL, DONE_IN_CALL = 0xFD, 0xFE, 0xFF
PREPARE, EXECUTE, PREPARE_AND_EXECUTE = 11, 12, 13
NAMED = {"sp_execute": EXECUTE}
UNLIMITED = 0xFFFF


def wide(text: str) -> bytes:
    return text.encode("utf-16-le")


def short(data: bytes) -> bytes:
    return bytes([len(data)]) + data


def sized(data: bytes) -> bytes:
    return struct.pack("<H", len(data)) + data


def chunked(data: bytes) -> bytes:
    return struct.pack("<QI", len(data), len(data)) + data + bytes(4)


def done(status: int = 0, count: int = 0, token: int = DONE) -> bytes:
    return struct.pack("<BHHQ", token, status, 0, count)


def error(number: int, text: str) -> bytes:
    return b"\xaa" + sized(struct.pack("<IBBH", number, 1, 16, len(text)) + wide(text) + bytes(6))


def table(columns: dict[str, bytes], rows: list[bytes]) -> bytes:
    heads = (struct.pack("<IH", 0, 1) + kind + bytes([len(name)]) + wide(name) for name, kind in columns.items())
    return b"\x81" + struct.pack("<H", len(columns)) + b"".join(heads) + b"".join(b"\xd1" + row for row in rows)


def number(value: int) -> bytes:
    return table({"": b"\x26\x08"}, [short(struct.pack("<q", value))]) + done(COUNTED, 1)


def typed_row(rows: int) -> bytes:
    day = (738944).to_bytes(3, "little")  # 29 February 2024
    clock = (495_001_234_567).to_bytes(5, "little")  # 13:45:00.1234567
    values = {
        "text": (b"\xe7\x14\x00" + COLLATION, sized(wide("日本😀 "))),
        "padded": (b"\xef\x0a\x00" + COLLATION, sized(wide("ab   "))),
        "decimal": (b"\x6a\x11\x26\x0a", short(b"\x00" + (10**38 - 10).to_bytes(16, "little"))),
        "small": (b"\x6a\x05\x05\x02", short(b"\x01" + struct.pack("<I", 50))),
        "money": (b"\x6e\x08", short(struct.pack("<iI", 2**31 - 1, 2**32 - 1))),
        "tinyint": (b"\x26\x01", short(b"\xff")),
        "bit": (b"\x68\x01", short(b"\x01")),
        "float": (b"\x6d\x08", short(struct.pack("<d", 0.1 + 0.2))),
        "real": (b"\x6d\x04", short(struct.pack("<f", 0.1))),
        "guid": (b"\x24\x10", short(uuid.UUID("123e4567-e89b-12d3-a456-426614174000").bytes_le)),
        "date": (b"\x28", short(day)),
        "time": (b"\x29\x07", short(clock)),
        "datetime2": (b"\x2a\x07", short(clock + day)),
        "offset": (b"\x2b\x07", short(clock + day + struct.pack("<h", -330))),
        "datetime": (b"\x6f\x08", short(struct.pack("<iI", 0, 2))),
        "binary": (b"\xa5\x08\x00", sized(b"\x00\xff")),
        "nothing": (b"\x26\x04", b"\x00"),
    }
    row = b"".join(value for _, value in values.values())
    return table({name: kind for name, (kind, _) in values.items()}, [row] * rows) + done(COUNTED, rows)


def texts(names: str, *rows: str) -> bytes:
    """Columns of nvarchar, with "|" between names and between values. An empty value is NULL."""
    cells = [b"".join(sized(wide(cell)) if cell else b"\xff\xff" for cell in row.split("|")) for row in rows]
    return table({name: b"\xe7\xc8\x00" + COLLATION for name in names.split("|")}, cells) + done(COUNTED, len(rows))


def early_years() -> bytes:
    first, twelfth = bytes(3), (4080).to_bytes(3, "little")  # 1 January 0001 and 4 March 0012
    row = short(first) + short(bytes(5) + twelfth) + short(bytes(5) + first + bytes(2))
    return table({"a": b"\x28", "b": b"\x2a\x07", "c": b"\x2b\x07"}, [row]) + done(COUNTED, 1)


def about_member(sql: str) -> bytes:
    """The catalog of a table whose email is masked for this user, and whose domain is computed from that."""
    if "o.type IN" in sql:
        return texts("a|b|c|d|e|f", "member|0|1|dbo|shop|7")
    if "is_masked" in sql:
        return texts("|".join("abcdefghijklmnop"), "id|int|4|10|0|0|0|0|||0||1|0|0|",
                     "name|nvarchar|200|0|0|1|0|0|||0||2|0|0|", "email|nvarchar|200|0|0|1|0|0|||0||3|1|0|",
                     "domain|nvarchar|200|0|0|1|0|1|||0||4|0|1|(right([email],(9)))")
    if "is_memory_optimized" in sql:
        return texts("a|b|c", "0|0|0")
    return texts("a|b|c|d|e|f|g", "PK|1|1|1|id||") if "key_ordinal" in sql else texts("id|name|email|domain")


class Session:
    was_cut = False

    def __init__(self, peer: socket.socket) -> None:
        self.peer = peer
        self.doomed = False
        self.loses_commit = False
        self.deaf = False

    def receive(self) -> tuple[int, bytes]:
        data = b""
        while len(head := self.peer.recv(8, socket.MSG_WAITALL)) == 8:
            kind, last, size = struct.unpack(">BBH", head[:4])
            data += self.peer.recv(size - 8, socket.MSG_WAITALL) if size > 8 else b""
            if last & 1:
                return kind, data
        return 0, b""

    def send(self, data: bytes) -> None:
        for start in range(0, 0 if self.deaf else len(data), 4000):
            piece = data[start:start + 4000]
            self.peer.sendall(struct.pack(">BBHI", 4, start + 4000 >= len(data), len(piece) + 8, 0) + piece)

    def sign_in(self, data: bytes) -> bytes:
        def field(place: int) -> bytes:
            start, size = struct.unpack_from("<HH", data, place)
            return data[start:start + 2 * size]

        password = bytes(((byte ^ 0xA5) << 4 | (byte ^ 0xA5) >> 4) & 0xFF for byte in field(44))
        report(user=field(40).decode("utf-16-le"), database=field(68).decode("utf-16-le"))
        if password != wide(sys.argv[1]):
            return error(18456, "Login failed for user.") + done(FAILED)
        welcome = b"\x01\x74\x00\x00\x04\x14" + wide("Microsoft SQL Server") + bytes([16, 0, 0, 0])
        return b"\xe3" + sized(b"\x07" + short(COLLATION) + b"\x00") + b"\xad" + sized(welcome) + done()

    def batch(self, sql: str) -> bytes:
        report(batch=sql)
        if "XACT_STATE" in sql:
            return number(not self.doomed)
        self.loses_commit |= "loses_commit" in sql
        self.deaf |= "ignores_cancel" in sql
        if "cut_in_rows" in sql:
            rows = table({"v": b"\x26\x01"}, [b"\x01\x01"] * 1000)
            self.peer.sendall(struct.pack(">BBHI", 4, 0, len(rows) + 8, 0) + rows)
        if "cut_" in sql and not Session.was_cut or self.loses_commit and sql.startswith("COMMIT"):
            Session.was_cut = True
            raise ConnectionAbortedError
        if "cut_" in sql or "loses_commit" in sql:
            return number(1)
        if raised := re.findall(r"raises_(\d+)", sql):
            return b"".join(error(int(code), "Refused.") for code in raised) + done(FAILED)
        if "early_years" in sql:
            return early_years()
        if "narrow_text" in sql:
            if "AS nvarchar(9)" in sql:
                return texts("v", "é\x9d")
            return table({"v": b"\xa7\x09\x00" + COLLATION}, [sized(b"\xe9\x9d")]) + done(COUNTED, 1)
        if re.search(r"\[shop\]|o\.type IN|'shop'", sql):
            return about_member(sql)
        if "typed" in sql:
            return typed_row(2500)
        if "lengthy" in sql:
            return table({"v": b"\xe7\xff\xff" + COLLATION}, [chunked(wide("a" + "😀" * 30000))]) + done(COUNTED, 1)
        if "fails_after_rows" in sql:
            return table({"v": b"\x26\x01"}, [b"\x01\x01"] * 3) + error(8134, "Divide by zero.") + done(FAILED)
        if "triggered" in sql:
            return done(MORE | COUNTED, 40, DONE_IN_CALL) + number(7)[:-13] + done(MORE | COUNTED, 1, DONE_IN_CALL) + \
                done(MORE | COUNTED, 2) + number(2)
        if "fails_late" in sql:
            self.doomed = True
            return done(MORE | COUNTED, 0) + number(1)[:-13] + done(MORE | COUNTED, 1) + \
                error(50000, "No stock.") + done(FAILED)
        return b"" if "WAITFOR" in sql else done()

    def calls(self, stream: io.BytesIO) -> bytes:
        answer = b""
        while start := stream.read(2):
            # By its number, or by name.
            size = int.from_bytes(start, "little")
            called = stream.read(2 if size == UNLIMITED else 2 * size)
            procedure = int.from_bytes(called, "little") if size == UNLIMITED else NAMED[called.decode("utf-16-le")]
            stream.read(2)
            values = []
            while (name := stream.read(1)) not in (b"", b"\xff", b"\x80"):
                stream.read(2 * name[0] + 1)
                values.append(read_parameter(stream))
            report(call=procedure, values=values)
            refused = "nvarchar:refuse" in values
            if procedure in (EXECUTE, PREPARE_AND_EXECUTE):
                answer += error(8152, "Would be truncated.") if refused else b""
                answer += done(MORE | (FAILED if refused else COUNTED), 1, DONE_IN_CALL)
            answer += b"\x79" + bytes(4)
            if procedure in (PREPARE, PREPARE_AND_EXECUTE):
                answer += b"\xac" + struct.pack("<HBBIH", 0, 0, 1, 0, 0) + b"\x26\x04" + short(struct.pack("<i", 1))
            answer += done((MORE if name else 0) | (FAILED if refused else 0), 0, DONE_CALL)
        return answer

    def serve(self) -> None:
        while (message := self.receive())[0]:
            kind, data = message
            body = data[int.from_bytes(data[:4], "little"):]
            if self.deaf:
                continue
            if kind == 0x12:  # A version, and no encryption.
                self.send(bytes.fromhex("00000b0006" "0100110001" "ff" "100000000000" "02"))
            elif kind == 0x10:
                self.send(self.sign_in(data))
            elif kind == 0x01:
                self.send(self.batch(body.decode("utf-16-le")))
            elif kind == 0x03:
                self.send(self.calls(io.BytesIO(body)))
            else:
                self.send(done(CANCELLED if kind == 0x06 else 0))


def read_parameter(stream: io.BytesIO) -> str:
    def read(size: int) -> int:
        return int.from_bytes(stream.read(size), "little", signed=True)

    kind = {0x26: "int", 0x63: "ntext", 0xA5: "varbinary", 0xA7: "varchar", 0xE7: "nvarchar"}[stream.read(1)[0]]
    width = {"int": 1, "ntext": 4}.get(kind, 2)
    limit = read(width) & UNLIMITED
    stream.read(0 if kind in ("int", "varbinary") else len(COLLATION))
    in_chunks = width == 2 and limit == UNLIMITED
    size = read(8 if in_chunks else width)
    if size == -1:
        return "NULL"
    data = b"".join(iter(lambda: stream.read(read(4)), b"")) if in_chunks else stream.read(size)
    return f"{kind}:{data.decode('utf-16-le') if kind.startswith('n') else data.hex()}"


def report(**facts: object) -> None:
    print(json.dumps(facts), flush=True)


def listen() -> None:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        report(port=listener.getsockname()[1])
        while True:
            with listener.accept()[0] as peer, contextlib.suppress(ConnectionError):
                Session(peer).serve()


threading.Thread(target=listen, daemon=True).start()
sys.stdin.read()
