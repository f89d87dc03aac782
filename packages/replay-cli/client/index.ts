/** `turnlog/client`: a seat at a game of `turnlog serve`, in a browser or in Node. */
export { connect, type ConnectOptions } from './connect.js';
export type { LineStatus } from './follow.js';
