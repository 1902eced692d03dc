// What both entry points export.

export { Angle } from './angle.js';
export { Crowd, Sensors, Targets } from './bodies.js';
export { Body, type BodyOptions } from './body.js';
export { Camera, type CameraSettings } from './camera.js';
export type { ActorColumns, BulletColumns } from './columns.js';
export { Controls } from './controls.js';
export { Blocks, Map, type MapOptions, Vision } from './map.js';
export { Random } from './random.js';
export { FlowField, Path } from './route.js';
export type { WasmSource } from './runtime.js';
export { Bullets, Gun, Pattern, Turret } from './shooting.js';
export type * from './values.js';
export { type ActorFilter, World, type WorldOptions } from './world.js';
