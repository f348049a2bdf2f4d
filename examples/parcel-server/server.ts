// An MCP server for a parcel depot. One description is weak on purpose.
import { McpServer } from '@modelcontextprotocol/server';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { z } from 'zod';
import { orderId, postcode, trackingNumber } from './fields.ts';

const server = new McpServer({ name: 'parcels', version: '1.0.0' });
const echo = (input: object): { content: { type: 'text'; text: string }[] } => ({
  content: [{ type: 'text', text: JSON.stringify(input) }],
});

server.registerTool(
  'track_parcel',
  {
    description: 'Track a parcel, and tell where it is and when it will arrive.',
    inputSchema: z.object({ trackingNumber }),
  },
  echo,
);

server.registerTool(
  'cancel_shipment',
  {
    description: 'Stops it at the next depot, provided that it has not yet left the country.',
    inputSchema: z.object({ trackingNumber }),
  },
  echo,
);

server.registerTool(
  'print_label',
  {
    description: 'Print the label that a shipment needs, once its order is packed.',
    inputSchema: z.object({ orderId, size: z.enum(['A4', 'A6']).default('A6').describe('The paper size.') }),
  },
  echo,
);

server.registerTool(
  'book_pickup',
  {
    description: 'Book a pickup, so that a driver collects a shipment from an address.',
    inputSchema: z.object({ postcode, day: z.iso.date().describe('The day on which the driver comes.') }),
  },
  echo,
);

server.registerTool(
  'cancel_pickup',
  {
    description: 'Cancel a pickup that was booked, up to the evening before it.',
    inputSchema: z.object({ pickupId: z.string().describe('The id that the booking returned.') }),
  },
  echo,
);

server.registerTool(
  'quote_price',
  {
    description: 'Quote the price of sending a parcel, from its weight and destination.',
    inputSchema: z.object({ postcode, grams: z.number().int().positive().describe('The weight in grams.') }),
  },
  echo,
);

await server.connect(new StdioServerTransport());
