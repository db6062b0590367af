// A PNG of coloured rectangles.
import { deflateSync } from "node:zlib";

function crc32(bytes) {
	let crc = ~0;
	for (const byte of bytes) {
		crc ^= byte;
		for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
	}
	return ~crc >>> 0;
}

function word(number) {
	const bytes = Buffer.alloc(4);
	bytes.writeUInt32BE(number);
	return bytes;
}

function chunk(type, data) {
	const body = Buffer.concat([Buffer.from(type), data]);
	return Buffer.concat([word(data.length), body, word(crc32(body))]);
}

/** @param {{ x: number, y: number, w: number, h: number, colour: string }[]} boxes in pixels */
export function paint(width, height, boxes) {
	const stride = 1 + width * 4;
	const rows = Buffer.alloc(stride * height);
	const within = (value, most) => Math.min(Math.max(Math.round(value), 0), most);

	for (const { x, y, w, h, colour } of boxes) {
		const [left, right] = [x, x + w].map((edge) => 1 + 4 * within(edge, width));
		for (let row = within(y, height); row < within(y + h, height); row++) {
			rows.fill(`${colour}ff`, row * stride + left, row * stride + right, "hex");
		}
	}
	return Buffer.concat([
		Buffer.from("89504e470d0a1a0a", "hex"),
		chunk("IHDR", Buffer.concat([word(width), word(height), Buffer.of(8, 6, 0, 0, 0)])),
		chunk("IDAT", deflateSync(rows, { level: 1 })),
		chunk("IEND", Buffer.of()),
	]);
}
