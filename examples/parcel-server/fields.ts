import { z } from 'zod';

export const trackingNumber = z.string().describe('The number printed under the barcode.');
export const orderId = z.string().describe('The id of the order, such as "A-1042".');
export const postcode = z.string().describe('The postcode, with or without its space.');
