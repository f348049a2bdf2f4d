// An MCP server for a parcel depot. One description is weak on purpose.
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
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
    inputSchema: { trackingNumber },
  },
  echo,
);

server.registerTool(
  'cancel_shipment',
  {
    description: 'Stops it at the next depot, provided that it has not yet left the country.',
    inputSchema: { trackingNumber },
  },
  echo,
);

server.registerTool(
  'print_label',
  {
    description: 'Print the label that a shipment needs, once its order is packed.',
    inputSchema: { orderId, size: z.enum(['A4', 'A6']).default('A6').describe('The paper size.') },
  },
  echo,
);

server.registerTool(
  'book_pickup',
  {
    description: 'Book a pickup, so that a driver collects a shipment from an address.',
    inputSchema: { postcode, day: z.iso.date().describe('The day on which the driver comes.') },
  },
  echo,
);

server.registerTool(
  'cancel_pickup',
  {
    description: 'Cancel a pickup that was booked, up to the evening before it.',
    inputSchema: { pickupId: z.string().describe('The id that the booking returned.') },
  },
  echo,
);

server.registerTool(
  'quote_price',
  {
    description: 'Quote the price of sending a parcel, from its weight and destination.',
    inputSchema: { postcode, grams: z.number().int().positive().describe('The weight in grams.') },
  },
  echo,
);

await server.connect(new StdioServerTransport());
