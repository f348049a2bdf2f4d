import type { AwsClientOptions } from '@anthropic-ai/aws-sdk';
import type { Setup } from './provider.ts';
import { lack } from './variables.ts';

interface AwsAccess {
  options: Pick<AwsClientOptions, 'apiKey' | 'awsRegion' | 'baseURL' | 'providerChainResolver'>;
  signIn: string;
}

interface AwsService {
  keyVariable: string;
  addressVariable: string;
  defaultRegion?: string;
}

/** The service's own key wins, then access keys in variables. Without either, the package asks AWS's default chain. */
export function awsAccess({ variables, sources }: Setup, service: AwsService): AwsAccess {
  const apiKey = variables.secret(service.keyVariable) ?? null;
  const baseURL = variables.address(service.addressVariable);
  const awsRegion = variables.get('AWS_REGION', 'AWS_DEFAULT_REGION') ?? service.defaultRegion;
  // The region is part of the default address, and of a signature.
  if (awsRegion ? !/^[\w-]+$/.test(awsRegion) : !(baseURL && apiKey))
    lack('a region, such as us-east-1,', 'AWS_REGION');

  const accessKeyId = variables.get('AWS_ACCESS_KEY_ID');
  const secretAccessKey = variables.secret('AWS_SECRET_ACCESS_KEY');
  const sessionToken = variables.secret('AWS_SESSION_TOKEN');
  const source =
    accessKeyId && secretAccessKey
      ? () => Promise.resolve({ accessKeyId, secretAccessKey, ...(sessionToken && { sessionToken }) })
      : sources.aws;
  return {
    options: { apiKey, awsRegion, baseURL, providerChainResolver: source ? () => Promise.resolve(source) : null },
    signIn: `Set ${service.keyVariable}, or AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or run "aws sso login" and name the profile in AWS_PROFILE.`,
  };
}
