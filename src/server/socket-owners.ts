/** Which user is at the other end of a connection within this machine, by Linux's tables of sockets. See proc(5). */
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { type AddressInfo, createServer, type Socket, SocketAddress } from 'node:net';
import { endianness } from 'node:os';
import { oncePer } from '../core/maps.js';
import { Batcher } from './batcher.js';

/** An IPv6 socket, such as Java's, may call an IPv4 address, so both tables can hold any caller. */
const TABLES = ['/proc/net/tcp', '/proc/net/tcp6'];
/** The kernel writes a table a page at a time, and may skip a row when other sockets close meanwhile. */
const READINGS = 3;

export interface Endpoint {
  readonly address?: string;
  readonly port?: number;
}

export interface SocketEnds {
  readonly local: Endpoint;
  readonly remote: Endpoint;
}

const unmapped = (address = ''): string => address.replace(/^::ffff:/, '');

/** A field is `ADDRESS:PORT` in hexadecimal, the address as 32-bit words in the machine's byte order. */
function isEndpoint(field: string, { address, port }: Endpoint): boolean {
  const [hexAddress, hexPort] = field.split(':');
  if (Number.parseInt(hexPort, 16) !== port) return false;
  const bytes = Buffer.from(hexAddress, 'hex');
  if (endianness() === 'LE') bytes.swap32();
  if (bytes.length === 4) return bytes.join('.') === unmapped(address);
  const groups = bytes.toString('hex').replace(/.{4}(?!$)/g, '$&:');
  return unmapped(new SocketAddress({ address: groups, family: 'ipv6' }).address) === unmapped(address);
}

/** The user id of each socket that is in the table. */
export function ownersIn(table: string, sockets: readonly SocketEnds[]): (number | undefined)[] {
  const rows = table
    .split('\n')
    .map((line) => line.trim().split(/ +/))
    .map(([, local, remote, , , , , uid, , inode]) => ({ local, remote, uid: Number(uid), inode: Number(inode) }))
    // A socket that its process has closed has no inode, and is listed as root's whoever made it.
    .filter(({ inode }) => inode > 0);
  return sockets.map(
    ({ local, remote }) => rows.find((row) => isEndpoint(row.local, local) && isEndpoint(row.remote, remote))?.uid,
  );
}

async function findOwners(sockets: readonly SocketEnds[]): Promise<(number | undefined)[]> {
  let owners: (number | undefined)[] = sockets.map(() => undefined);
  for (let reading = 0; reading < READINGS * TABLES.length && owners.includes(undefined); reading++) {
    const table = await readFile(TABLES[reading % TABLES.length], 'latin1').catch(() => '');
    owners = ownersIn(table, sockets).map((owner, at) => owners[at] ?? owner);
  }
  return owners;
}

/** Connections that arrive together share one reading of the tables. */
const lookups = new Batcher(findOwners, { lanes: 1, capacity: 256 });
const callerOf = oncePer((socket: Socket) =>
  lookups.run({
    local: { address: socket.remoteAddress, port: socket.remotePort },
    remote: { address: socket.localAddress, port: socket.localPort },
  }),
);

const isOwnUser = (uid: number | undefined): boolean => uid !== undefined && uid === process.geteuid?.();

/** Whether the user who runs this process made the connection. */
export async function isFromOwnUser(socket: Socket): Promise<boolean> {
  return isOwnUser(await callerOf(socket));
}

/** Whether this system says who owns a socket, tried on one of our own. */
export async function namesSocketOwners(): Promise<boolean> {
  const probe = createServer((socket) => socket.destroy()).listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const [owner] = await findOwners([
    { local: probe.address() as AddressInfo, remote: { address: '0.0.0.0', port: 0 } },
  ]);
  probe.close();
  return isOwnUser(owner);
}
